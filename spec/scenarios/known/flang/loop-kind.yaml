version: 1
summary: 'It prints `OMP: Warning #189`, since flang does not mark the construct in its location.'
steps: [{parallel: {steps: [{loop: {schedule: static}}]}}]
