"""A whole document, read as it is.

`prose` finds its sentences, and `reading` goes through them with what has been `said`. That gives
each display as a task that stands alone. In a child process, `judging` splits it into `steps`.
`attempts` chooses each `setting` of a step: `definitions`, `laws` and `translation` put it into the
plain language, `sampling` screens it with `floats`, and `exact` asks the kernel, on whose word
alone a verdict rests. If it looks false, `doubting` decides whether it is a slip, from the
`repairs` among its `edits` and from `witnesses`.
"""
