version: 1
requirements:
  - id: addresses.not-in-runtime
    says: codeptr_ra is the return address of the program's call, or NULL
    section: "34"
    inquiry: {check: return_address, place: in-runtime}
  - id: addresses.in-construct
    says: codeptr_ra lies in the construct that caused the event
    section: "34"
    tested_by: [{inquire: true}]
  - id: addresses.given
    says: without codeptr_ra, a tool cannot name the event's source line
    section: "34"
    severity: note
    inquiry: {check: return_address, place: no-address}
