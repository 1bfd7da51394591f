# The legal changes of variations.c: the section of OpenMP 6.0 that allows each, and scenarios that
# meet it. One with the name of a liberty of `exercise` stands for that liberty.
kept-pool: {section: "34.1.4", select: [parallel/team, start/finalize-tool]}
other-threads: {section: "33.39", select: [parallel/team]}
released-version: {section: "32.2.1", select: [known/clang/preview-version]}
taskwait-region: {section: "2.17.5 of OpenMP 5.0", select: ["*taskwait-depend"]}
implementation-barriers: {section: "17.3.2", select: ["sync/barrier*"]}
two-waits: {section: "17.3.1", select: ["sync/barrier*"]}
no-waiting: {section: "17.4", select: ["sync/taskgroup*"]}
null-return-addresses: {section: "34", select: [inquiry/locks, inquiry/masked-filter]}
refused-callbacks: {section: "32.2.4", select: [worksharing/sections, tasks/all-memory]}
skipped-pairs: {section: "33.28", select: ["*masked*"]}
skipped-events: {section: "33.28", select: [locks/lock, locks/critical-hint]}
no-implementation: {section: "34.7.8", select: [inquiry/locks]}
type-only: {section: "36.15", select: [inquiry/detach]}
unavailable-information: {section: "36.15", select: [inquiry/detach, inquiry/fewer-threads]}
unavailable-regions: {section: "36.14", select: [inquiry/fewer-threads]}
no-initial-region: {section: "36.15", select: [inquiry/fewer-threads]}
general-wait-state: {section: "33.31", select: [states/lock]}
scattered-ids: {section: "36.19", select: [entry-points/unique-ids]}
no-places: {section: "36.12", select: [entry-points/processors]}
untraced-device: {section: "35.1", select: [inquiry/target]}
unknown-device-code: {section: "35.3", select: [target/region]}
merged-target-tasks: {section: "35.8", select: [target/region]}
whole-operations: {section: "35.7", select: [target/region, target/between-devices]}
transfers-of-6.0: {section: "33.35", select: [target/region, target/between-devices]}
asynchronous-transfers: {section: "33.35", select: [target/region]}
host-by-its-alias: {section: "35.7", select: [target/second-device]}
