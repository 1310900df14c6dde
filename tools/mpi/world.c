#define _GNU_SOURCE /* sched_getaffinity */
#include "world.h"

#include "base/system/resources.h"

#include <sched.h>
#include <string.h>
#include <time.h>

enum {
    PASS_TAG = 1,
    CHUNK_BYTES = 1 << 20,
    EAGER_LOOKS = 200,
    MOST_LOOKS = 10000,
    NANOSECONDS_A_LOOK = 100
};
static const uint64_t FAILED_BUFFER = UINT64_MAX;

/* Polls without sleeping at first, because most answers are quick, and then ever more slowly. */
void world_doze(MPI_Request request)
{
    for (long looks = 0;; looks += looks < MOST_LOOKS) {
        int done;
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (done)
            return;
        if (looks > EAGER_LOOKS)
            nanosleep(&(struct timespec){.tv_nsec = looks * NANOSECONDS_A_LOOK}, NULL);
    }
}

/* Nothing to send, or nothing to receive, leaves that half out. */
static void swap_bytes(int to, const void *out, size_t out_size, int from, void *in, size_t in_size)
{
    MPI_Request receiving, sending;
    MPI_Irecv(in, (int)in_size, MPI_BYTE, in_size ? from : MPI_PROC_NULL, PASS_TAG, MPI_COMM_WORLD,
              &receiving);
    MPI_Isend(out, (int)out_size, MPI_BYTE, out_size ? to : MPI_PROC_NULL, PASS_TAG, MPI_COMM_WORLD,
              &sending);
    world_doze(receiving);
    MPI_Wait(&receiving, MPI_STATUS_IGNORE);
    world_doze(sending);
    MPI_Wait(&sending, MPI_STATUS_IGNORE);
}

static size_t chunk_at(uint64_t size, uint64_t offset)
{
    uint64_t left = size != FAILED_BUFFER && offset < size ? size - offset : 0;
    return left < CHUNK_BYTES ? (size_t)left : CHUNK_BYTES;
}

/* Chunks keep MPI's counts small, and let a rank without memory drain what is sent to it. */
static void pass(void *context, int to, const mntb_buffer *out, int from, mntb_buffer *in)
{
    static uint8_t drain[CHUNK_BYTES];
    uint64_t out_size = to == TEAM_NOBODY ? 0 : out->failed ? FAILED_BUFFER : out->size;
    uint64_t in_size = 0;
    swap_bytes(to, &out_size, to == TEAM_NOBODY ? 0 : sizeof out_size, from, &in_size,
               from == TEAM_NOBODY ? 0 : sizeof in_size);
    in->size = 0;
    in->failed = false;
    if (from != TEAM_NOBODY)
        in->failed = in_size == FAILED_BUFFER || !mntb_buffer_reserve(in, (size_t)in_size);
    for (uint64_t at = 0; chunk_at(out_size, at) || chunk_at(in_size, at); at += CHUNK_BYTES) {
        size_t sent = chunk_at(out_size, at), received = chunk_at(in_size, at);
        swap_bytes(to, sent ? out->bytes + at : NULL, sent, from,
                   received && !in->failed ? in->bytes + at : drain, received);
        ((mpi_world *)context)->bytes_sent += sent;
    }
    in->size = in->failed ? 0 : (size_t)in_size;
}

static void sum(void *context, uint64_t *values, int count)
{
    (void)context;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD, &request);
    world_doze(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void broadcast(void *context, int from, void *bytes, size_t size)
{
    (void)context;
    MPI_Request request;
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, from, MPI_COMM_WORLD, &request);
    world_doze(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void world_join(mpi_world *world)
{
    int provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
    *world = (mpi_world){{.pass = pass, .sum = sum, .broadcast = broadcast, .context = world}, 0};
    MPI_Comm_rank(MPI_COMM_WORLD, &world->team.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world->team.size);
}

void world_leave(void)
{
    MPI_Finalize();
}

/* The ranks on this machine that may run on one of this rank's processors, itself included. */
static int count_rivals(MPI_Comm machine, int neighbours)
{
    cpu_set_t mine;
    if (sched_getaffinity(0, sizeof mine, &mine) != 0)
        memset(&mine, 0xff, sizeof mine);
    int rivals = 0;
    for (int rank = 0; rank < neighbours; rank++) {
        cpu_set_t theirs = mine;
        MPI_Bcast(&theirs, sizeof theirs, MPI_BYTE, rank, machine);
        CPU_AND(&theirs, &theirs, &mine);
        rivals += CPU_COUNT(&theirs) > 0;
    }
    return rivals > 1 ? rivals : 1;
}

plan_limits world_share_limits(plan_limits asked)
{
    MPI_Comm machine;
    int neighbours;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    int share = system_processors() / count_rivals(machine, neighbours);
    MPI_Comm_free(&machine);
    if (!asked.threads && !getenv("OMP_NUM_THREADS"))
        asked.threads = share > 1 ? share : 1;
    if (!asked.memory)
        asked.memory = plan_default_memory() / (uint64_t)neighbours;
    MPI_Allreduce(MPI_IN_PLACE, &asked.memory, 1, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
    return asked;
}
