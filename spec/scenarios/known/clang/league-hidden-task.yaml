version: 1
summary: The runtime wraps each team's code in a region that it does not report, and hands out that
  region's data.
steps: [{teams: {teams: 2, steps: [distribute]}}]
