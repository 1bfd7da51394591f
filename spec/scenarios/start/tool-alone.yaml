version: 1
summary: A directive or routine that addresses the tool reaches it, when its callback is the only one registered.
for_each: callback
callbacks: [error, control_tool]
steps: [error, control_tool]
