"""A test rule that needs no other repository."""

def _script(ctx):
    ctx.actions.write(ctx.outputs.executable, "#!/bin/sh\n" + ctx.attr.code, is_executable = True)

script_test = rule(_script, attrs = {"code": attr.string()}, test = True)
