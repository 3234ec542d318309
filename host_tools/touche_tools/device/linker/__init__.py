"""Links the firmware's modules into a core and overlays that take less heap. See docs/linker.md.

1. `program` reads the modules, and `scopes` works out what each name in them stands for.
2. `units` keeps the code that can run, and joins the modules that are always loaded together.
3. `checks` refuses whatever would not mean the same once it is linked.
4. `anchors` keeps the tests for an overlay's classes true.
5. `sections`, `inlining`, `routines` and `trims` move code out of the core, and make it smaller.
6. `names` and `sharing` spell attributes, globals and arguments with `words` that are held anyway.
7. `link` writes each unit as source for `mpy-cross`, and `bytecode` compiles it.

`tracebacks` turns a badge's traceback back into the source's files, lines and functions.
"""
