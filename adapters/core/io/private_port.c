#include "adapters/core/io/private_port.h"

#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

// A message of one int, an errno or 0, with room for a descriptor (SCM_RIGHTS).
typedef struct {
    int problem;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr header;
} Handover;

static void handover_init(Handover *handover) {
    *handover = (Handover){.data = {&handover->problem, sizeof handover->problem},
                           .header = {.msg_iov = &handover->data,
                                      .msg_iovlen = 1,
                                      .msg_control = handover->control,
                                      .msg_controllen = sizeof handover->control}};
}

#ifdef __linux__
static bool write_setting(const char *path, const char *text) {
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    bool ok = fd >= 0 && write(fd, text, strlen(text)) >= 0;
    if (fd >= 0)
        close(fd);
    return ok;
}

// Anyone may make a network inside a user namespace of their own. Our ids stay what they were.
static bool leave_network(void) {
    char user[48], group[48];
    snprintf(user, sizeof user, "%u %u 1", geteuid(), geteuid());
    snprintf(group, sizeof group, "%u %u 1", getegid(), getegid());
    return unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 &&
           write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/uid_map", user) && write_setting("/proc/self/gid_map", group);
}

static int listen_in_new_network(int port) {
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    int fd = leave_network() ? socket(AF_INET, SOCK_STREAM, 0) : -1;
    bool ok = fd >= 0 && ioctl(fd, SIOCSIFFLAGS, &loopback) == 0 &&
              bind(fd, (struct sockaddr *)&address, sizeof address) == 0 && listen(fd, 1) == 0;
    return ok ? fd : -1;
}
#else
static int listen_in_new_network(int port) {
    (void)port;
    errno = ENOSYS;
    return -1;
}
#endif

bool private_port_init(PrivatePort *private, int port, Error *error) {
    private->port = port;
    return socketpair(AF_UNIX, SOCK_STREAM, 0, private->ends) == 0 ||
           fail_on_file(error, "socketpair");
}

void private_port_enter(void *context) {
    const PrivatePort *private = context;
    Handover handover;
    handover_init(&handover);
    int fd = listen_in_new_network(private->port);
    struct cmsghdr *control = (struct cmsghdr *)handover.control;
    *control = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &fd, sizeof fd);
    if (fd < 0) {
        handover.problem = errno;
        handover.header.msg_controllen = 0;
    }
    if (sendmsg(private->ends[1], &handover.header, 0) < 0 || fd < 0)
        _exit(1);
}

int private_port_take(PrivatePort *private, Error *error) {
    Handover handover;
    handover_init(&handover);
    close(private->ends[1]);
    int fd = -1;
    if (recvmsg(private->ends[0], &handover.header, 0) <= 0)
        error_set(error, "cannot start a process");
    else if (handover.problem)
        error_set(error, "cannot make a private network: %s", strerror(handover.problem));
    else
        memcpy(&fd, CMSG_DATA((struct cmsghdr *)handover.control), sizeof fd);
    close(private->ends[0]);
    return fd;
}
