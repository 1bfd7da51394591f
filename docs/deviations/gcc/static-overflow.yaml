version: 1
summary: gcc computes the chunks inline, so libgomp gives the same.
steps:
- loop: {iterations: 2147483000, schedule: static, chunk: 1398100}
