@rem Windows has no `exec`, which `npm start` begins with. There, cmd finds this file, which runs the rest of the line.
@%*
