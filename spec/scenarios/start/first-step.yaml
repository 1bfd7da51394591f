version: 1
summary: The program's first construct or routine has all its events.
cold: true
for_each: step
steps: [control_tool, lock, {lock: {nest: true}}, {lock: {hint: contended}}, parallel,
        {parallel: {if: false}}, teams, {loop: {schedule: dynamic}}, single, masked, barrier, critical,
        flush, task, taskwait, taskgroup, error]
