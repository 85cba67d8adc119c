// What a Java file declares. Its name may not say: Canvas renames a second upload to Team-1.java.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    char *text;           // as clean UTF-8, which javac insists on
    char package[200];    // or ""
    char file_class[100]; // the class that the file must be named for
    char main_class[100]; // or "" if there is no main method
} JavaSource;

// The caller frees `text`.
bool java_source_read(JavaSource *source, const char *path, Error *error);
