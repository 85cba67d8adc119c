// Finds the files that are shipped with a program, in the build folder or wherever it is installed.
#pragma once

// Tells how the program was called, for systems where it cannot ask for its own path.
void locate_init(const char *argv0);

// `relative` from the program's own folder, if that exists; else NULL. The caller frees it.
char *locate_beside_program(const char *relative);

// The same for another program, whose name may lack its ".exe".
char *locate_program(const char *name);

// The same for a file of share/plywood, or with "" for that folder.
char *locate_shipped(const char *name);
