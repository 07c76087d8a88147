"""The Django project, the `shengji` command, and what spans the apps."""
