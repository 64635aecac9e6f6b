std = "lua54"
max_line_length = 120
-- The sandbox has none of these.
not_globals = { "io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile", "collectgarbage" }
globals = { "lintel" }
files["maps/scripts/annotations"] = { unused = false, unused_args = false, max_line_length = false }
