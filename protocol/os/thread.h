// Threads, and a lock between them.
#pragma once

#include <pthread.h> // mingw-w64 and Emscripten have it too
#include <stdbool.h>
#include <stddef.h>

typedef pthread_t Thread;

// Fails if the system refuses a thread, or has none.
bool thread_start(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument);
#define thread_join(thread) pthread_join(thread, NULL)

typedef pthread_mutex_t Mutex;
#define MUTEX_UNLOCKED PTHREAD_MUTEX_INITIALIZER
#define mutex_lock pthread_mutex_lock
#define mutex_unlock pthread_mutex_unlock
