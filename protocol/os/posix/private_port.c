#include "protocol/os/posix/private_port.h"

#include <errno.h>

#ifdef __linux__
#include <fcntl.h>
#include <linux/nsfs.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A socket stays in the network where it was made. Joining one cannot be undone, so a helper
// process that shares our descriptors does it, and replaces the network's descriptor by the socket.
// It returns an errno, or 0.
static int make_socket(void *descriptor) {
    int network = *(int *)descriptor, owner = ioctl(network, NS_GET_USERNS);
    setns(owner, CLONE_NEWUSER); // fails if we are there already, as root may be
    int made = setns(network, CLONE_NEWNET) == 0 ? socket(AF_INET, SOCK_STREAM, 0) : -1;
    int problem = made >= 0 && dup2(made, network) >= 0 ? 0 : errno;
    close(made);
    close(owner);
    return problem;
}

static bool turn_into_socket(int network) {
    static _Alignas(16) char stack[1 << 16];
    int status;
    pid_t helper = clone(make_socket, stack + sizeof stack, CLONE_FILES | SIGCHLD, &network);
    if (helper < 0 || TEMP_FAILURE_RETRY(waitpid(helper, &status, 0)) < 0)
        return false;
    errno = WEXITSTATUS(status);
    return status == 0;
}

int private_port_listen(pid_t member, int port) {
    char path[48];
    snprintf(path, sizeof path, "/proc/%ld/ns/net", (long)member);
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    int fd = open(path, O_RDONLY);
    if (fd < 0 ||
        (turn_into_socket(fd) && bind(fd, (struct sockaddr *)&address, sizeof address) == 0 &&
         listen(fd, 1) == 0))
        return fd;
    close(fd);
    return -1;
}
#else
int private_port_listen(pid_t member, int port) {
    (void)member, (void)port;
    errno = ENOSYS;
    return -1;
}
#endif
