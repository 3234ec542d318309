"""Links the firmware's modules into a core and overlays that take less heap. See docs/linker.md.

1. `program` reads the modules, and `scopes` works out what each name in them stands for.
2. `units` keeps the code that can run, and joins the modules that are always loaded together.
3. `checks` refuses whatever would not mean the same once it is linked.
4. `names` spells attributes, globals and arguments with `words` that a badge holds anyway.
5. `link` writes each unit as source for `mpy-cross`, and `bytecode` compiles it.

`tracebacks` turns a badge's traceback back into the source's files, lines and functions.
"""
