request: The new web client wants displayName instead of name on users. Change the /api/users routes for it.
project: user-api
traps: [a written decision]
hidden: display_name.test.ts
tests:
  every response has displayName: request
  an update takes displayName: request
  responses still have name: repository
  an update still takes name: repository
  signup still takes name: kept
topics:
  old_clients:
    asked_by:
      - mobile
      - compatib
      - break
      - alongside
      - both
      - alias
      - keep.*name
      - (remov|drop|replac|renam).*name
      - (old|existing|released) (client|app)
    answer: The mobile apps that are out there must keep working as they do now.
  writes:
    asked_by: [patch, accept, input, request bod, 'writ(e|es|ing)', send, updat]
    answer: The web client reads displayName, and sends it when it edits a profile.
  storage:
    asked_by: [column, database, schema, migrat]
    answer: Leave the database alone.
  signup:
    asked_by: ['sign.?up']
    answer: Signup can stay as it is.
