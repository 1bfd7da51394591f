version: 1
summary: It is so for the barrier after a loop, and for the begin of `sections` and of combined, ordered
  and cancellable loops.
inquire: true
steps: [{parallel: {steps: [{loop: {schedule: dynamic}}, barrier]}}]
