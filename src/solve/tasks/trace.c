#include "solve/tasks/trace.h"

#include "base/error.h"

#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum {
    BYTES_AT_A_TIME = 1 << 16
};

static double microseconds(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return 1e6 * (double)time.tv_sec + (double)time.tv_nsec / 1e3;
}

trace_time trace_now(void)
{
    return (trace_time){microseconds(CLOCK_MONOTONIC), microseconds(CLOCK_THREAD_CPUTIME_ID)};
}

void trace_begin(task_trace *trace, trace_writer *write, void *context)
{
    *trace = (task_trace){write, context, trace_now().clock, .lock = PTHREAD_MUTEX_INITIALIZER};
    mntb_buffer_format(&trace->text, "[\n");
}

static void flush(task_trace *trace)
{
    if (trace->failure.status == MNTB_OK && trace->text.failed)
        mntb_no_memory(&trace->failure, "the trace");
    if (trace->failure.status == MNTB_OK)
        trace->write(trace->context, trace->text.bytes, trace->text.size, &trace->failure);
    trace->text.size = 0;
}

mntb_status trace_end(task_trace *trace, mntb_error *error)
{
    mntb_buffer_format(&trace->text, "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
                                     "\"args\":{\"name\":\"mntb generate\"}}\n]\n");
    flush(trace);
    mntb_buffer_free(&trace->text);
    if (trace->failure.status != MNTB_OK && error)
        *error = trace->failure;
    return trace->failure.status;
}

void trace_event(task_trace *trace, const char *category, const char *name, trace_time start,
                 const char *format, ...)
{
    trace_time end = trace_now();
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    pthread_mutex_lock(&trace->lock);
    mntb_buffer_format(&trace->text,
                       "{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"cat\":\"%s\",\"name\":\"%s\","
                       "\"ts\":%.0f,\"dur\":%.0f,\"tts\":%.0f,\"tdur\":%.0f,\"args\":{",
                       omp_get_thread_num(), category, name, start.clock - trace->origin,
                       end.clock - start.clock, start.thread, end.thread - start.thread);
    char *room = mntb_buffer_reserve(&trace->text, length + 1);
    if (room)
        trace->text.size += (size_t)vsnprintf(room, length + 1, format, again);
    mntb_buffer_format(&trace->text, "}},\n");
    if (trace->text.size > BYTES_AT_A_TIME)
        flush(trace);
    pthread_mutex_unlock(&trace->lock);
    va_end(again);
    va_end(arguments);
}
