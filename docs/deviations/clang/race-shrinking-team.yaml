version: 1
summary: It goes from the closing barrier's begin straight to `thread_end`.
steps:
- parallel: {threads: 7}
- parallel
