version: 1
summary: '`work` is reported, and no chunk. The same holds for `sections`.'
needs: [dispatch]
steps: [loop]
