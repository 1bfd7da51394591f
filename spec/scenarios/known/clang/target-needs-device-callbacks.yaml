version: 1
summary: A tool that registers only `target_emi` gets no event.
callbacks: [target_emi]
needs: [target_emi]
steps: [target]
