/* A slow disk, for LD_PRELOAD: one flush at a time, each FLUSH_MS longer. Each adds a byte to the file FLUSH_TALLY. */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t disk = PTHREAD_MUTEX_INITIALIZER;

static int slowly(long call, int file) {
    pthread_mutex_lock(&disk);
    usleep(1000 * atoi(getenv("FLUSH_MS")));
    int tally = open(getenv("FLUSH_TALLY"), O_WRONLY | O_APPEND);
    write(tally, ".", 1);
    close(tally);
    int result = syscall(call, file);
    pthread_mutex_unlock(&disk);
    return result;
}

int fsync(int file) { return slowly(SYS_fsync, file); }

int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
