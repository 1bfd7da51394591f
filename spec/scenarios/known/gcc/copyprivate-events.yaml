version: 1
summary: gcc's code calls other functions for it, which report only their barriers.
steps: [{parallel: {steps: [{single: {copyprivate: true}}]}}]
