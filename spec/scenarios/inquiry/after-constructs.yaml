version: 1
summary: Frames and states are as before once a construct is over.
inquire: true
ignore: [sync.workshare-barrier, sync.extra-barrier, worksharing.reduction, frames.owner-flag]
steps:
  - parallel: {steps: [{single: {copyprivate: true}}, flush, {loop: {reduction: true}}, flush]}
  - parallel: {steps: [{parallel: {threads: 1}}, flush, {parallel: {if: false}}, flush]}
  - parallel: {threads: 1, steps: [{parallel: {threads: 1}}, flush, {loop: {reduction: true}}]}
  - parallel: {steps: [{loop: {schedule: dynamic, steps: [{doacross: {dimensions: 2}}]}}]}
