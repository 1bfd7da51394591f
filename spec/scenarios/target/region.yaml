version: 1
summary: A target region reports its data operations and its submission.
needs: [target_emi]
ignore: [target.task]
steps:
  - target: {map: tofrom}
  - target: {map: to}
