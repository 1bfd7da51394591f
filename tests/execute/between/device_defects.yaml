# The changes of devices.c: a scenario that shows each, the requirement that it breaks, and the
# public reports of that kind. Those without a report follow from the text alone.
missing-entry-point: {shows: tracing/times, breaks: target.tracing-entry-points, reports: ["ROCm/ROCm#1747"]}
no-initialize: {shows: target/region, breaks: target.device-lifetime, reports: ["llvm/llvm-project#64487"]}
no-finalize: {shows: target/region, breaks: target.device-lifetime, reports: ["llvm/llvm-project#64487", "ROCm/aomp#872"]}
callback-after-finalize: {shows: target/finalize-tool, breaks: tool.finalized, reports: ["ROCm/ROCm#2056"]}
unset-device-number: {shows: target/data, breaks: target.device-numbers, reports: ["llvm/llvm-project#64738"]}
host-as-device-0: {shows: target/region, breaks: target.device-numbers, reports: ["ROCm/aomp#374"]}
data-construct-never-ends: {shows: target/data, breaks: target.region, reports: ["ROCm/aomp#527", "ROCm/ROCm#2611"]}
id-of-its-own: {shows: target/region, breaks: target.data-op-pairs, reports: ["ROCm/aomp#530"]}
no-allocated-address: {shows: target/region, breaks: target.allocated-address, reports: ["llvm/llvm-project#64671"]}
silent-copy-between-devices: {shows: target/between-devices, breaks: target.memory-routines, spec: "5.1", reports: ["llvm/llvm-project#66478", "llvm/llvm-project#81991"]}
every-mapping-copies-back: {shows: target/mappings, breaks: target.mappings}
buffers-of-device-0: {shows: tracing/two-devices, breaks: target.record-device, reports: ["ROCm/ROCm#2058"]}
foreign-buffer: {shows: tracing/flush, breaks: target.buffer-lifetime}
buffer-kept: {shows: tracing/flush, breaks: target.buffer-lifetime}
records-kept: {shows: tracing/times, breaks: target.trace-records, reports: ["ROCm/aomp#1416"]}
id-of-the-submission: {shows: tracing/times, breaks: target.record-id, reports: ["ROCm/aomp#643"]}
other-device-in-record: {shows: tracing/times, breaks: target.record-values, reports: ["ROCm/aomp#374"]}
no-thread: {shows: tracing/times, breaks: target.record-thread, reports: ["ROCm/aomp#531"]}
end-before-start: {shows: tracing/times, breaks: target.record-times, reports: ["ROCm/ROCm#6005"]}
stale-times: {shows: tracing/times, breaks: target.record-clock, reports: ["ROCm/aomp#851"]}
untranslated-time: {shows: tracing/times, breaks: target.translated-time}
ignored-pause: {shows: tracing/pause, breaks: target.halted-trace}
ignored-stop: {shows: tracing/stop, breaks: target.halted-trace}
pause-of-all-devices: {shows: tracing/pause-one-of-two, breaks: target.trace-records}
second-pause-fails: {shows: tracing/pause, breaks: target.repeated-pause}
ignored-flush: {shows: tracing/stop, breaks: target.flushed-trace, reports: ["ROCm/aomp#1416"]}
flush-deadlock: {shows: tracing/flush, breaks: run.no-hang, reports: ["ROCm/aomp#840"]}
crash-without-buffer: {shows: tracing/refused-buffer, breaks: run.no-crash, reports: ["ROCm/ROCm#6533", "ROCm/llvm-project#4141"]}
