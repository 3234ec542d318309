"""The masters' web page. It holds no logic of the game: that is in `game` and `workflows`.

Each area is a folder here, and is found without being listed anywhere:

    NAME/__init__.py   a docstring
    NAME/pages.py      AREA = Area([get("/name", show), post("/name", change)], Tab("/name", 70))
    NAME/texts.toml    key.ru = "…" and key.en = "…", read as "NAME.key"; the tab's is `title`
    NAME/*.html        templates, named "NAME/file.html", which extend "base.html"
    NAME/static/       if needed, served at /static/NAME/

A tab whose place is `PREPARATION` or more is a numbered step under the checklist.

A handler is a plain function from a `Page` to a response, and runs in a thread of its own. It may
raise `UserError`, whose message is shown. It reads its fields as `forms` describes.
What touches the laptop's own files or ports is declared with `laptop_only=True`; a template asks
`page.at_laptop`.
In a template, `say("NAME.key", gap=…)` is a text,
`page` is the `Page`, and "parts.html" has the shared macros. `static/console.css` has the classes.
The content security policy allows no inline script or style: draw bars with SVG or `<meter>`.

`static/console.js` gives every page these without any script of its own:

    <form method="post">   is sent in the background, and a refusal is shown inside it. The answer,
                           a page or `page.redirect()`, then takes the place of <main>;
                           `page.done()` only refreshes the live regions. It acts once, however
                           often one press is sent: see `once`.
    data-confirm="…"       on a form or its button, asks first.
    data-after="…"         on a button, says so for a moment once it has worked.
    <form data-instant>    a GET form that is sent as one types; its answer updates the regions.
    id="…" data-region     a part that such an answer replaces.
    id="…" data-live       a region that also refreshes by itself.

Tests use the fixtures in tests/touche_tools/console/conftest.py.
"""
