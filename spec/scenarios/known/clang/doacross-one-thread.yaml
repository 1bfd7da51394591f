version: 1
summary: Neither sink nor source is reported.
steps:
- loop:
    steps: [doacross]
