version: 1
summary: No device callback follows ompt_finalize_tool.
needs: [target_emi]
ignore: [target.task]
steps:
  - target
  - finalize_tool
