#!/usr/bin/env bash
# What the libraries' configure scripts would find for $target, which takes them minutes each.
# shellcheck disable=SC2154 # scripts/release/libraries sets the variables

# Each argument is NAME or NAME=VALUE.
defines() {
    printf '%s\n' "$@" | sed -e '/=/!s/$/=1/' -e 's/=/ /' -e 's/^/#define /'
}

libevent_settings() {
    if [[ $target == windows-* ]]; then
        cat "$sources/libevent/WIN32-Code/nmake/event2/event-config.h"
        defines EVENT__HAVE_{STDINT_H,STRTOK_R}
        return
    fi
    grep -E 'define EVENT__(NUMERIC_)?VERSION' "$sources/libevent/WIN32-Code/nmake/event2/event-config.h"
    defines EVENT__{DISABLE_THREAD_SUPPORT,DNS_USE_CPU_CLOCK_FOR_ID} \
        EVENT__SIZEOF_{SHORT=2,INT=4,{LONG,LONG_LONG,OFF_T,SIZE_T,TIME_T,VOID_P}=8} \
        EVENT__HAVE_{ARPA_INET,ERRNO,FCNTL,IFADDRS,NETDB,NETINET_{IN,TCP},POLL,STRING,UNISTD}_H \
        EVENT__HAVE_{STD{ARG,DEF,INT,LIB},SYS_{IOCTL,MMAN,PARAM,RESOURCE,SELECT,SOCKET}}_H \
        EVENT__HAVE_SYS_{STAT,TIME,TYPES,UIO,UN,WAIT}_H \
        EVENT__HAVE_{FD_MASK,SA_FAMILY_T,UINT{8,16,32,64,PTR}_T,TIMER{ADD,CLEAR,CMP,ISSET}} \
        EVENT__HAVE_STRUCT_{ADDRINFO,IN6_ADDR,LINGER,SOCKADDR_{IN6,STORAGE{,_SS_FAMILY},UN}} \
        EVENT__HAVE_GET{ADDRINFO,EGID,EUID,IFADDRS,NAMEINFO,PROTOBYNUMBER,SERVBYNAME,TIMEOFDAY} \
        EVENT__HAVE_{CLOCK_GETTIME,FCNTL,INET_{NTOP,PTON},MMAP,NANOSLEEP,PIPE,POLL,SELECT,SETFD} \
        EVENT__HAVE_{SIGACTION,STRSEP,STRTOK_R,STRTOLL,UMASK}
    if [[ $target == linux-* ]]; then
        defines EVENT__HAVE_{ACCEPT4,PIPE2,EPOLL{,_CREATE1,_CTL},EVENTFD,TIMERFD_CREATE} \
            EVENT__HAVE_SYS_{EPOLL,EVENTFD,TIMERFD}_H
    else
        defines EVENT__HAVE_{ARC4RANDOM{,_BUF},ISSETUGID,STRLCPY,{,WORKING_}KQUEUE,SYS_EVENT_H} \
            EVENT__HAVE_STRUCT_SOCKADDR_{IN_SIN,IN6_SIN6}_LEN
    fi
}

# libarchive comes with settings for Linux and for MinGW. Those of macOS are much like Linux's.
libarchive_settings() {
    local given=$sources/libarchive/contrib/android/config
    local unused='XATTR|CRYPT|READDIR_R|WINVER|_WIN32_WINNT'
    case $target in
    windows-*)
        grep -vE "^#define \w*($unused)" "$given/windows_host.h"
        defines HAVE_WINCRYPT_H
        ;;
    linux-*) grep -vE "^#define \w*($unused)" "$given/linux_host.h" ;;
    macos-*)
        grep -vE "^#define \w*($unused|LINUX_|FUTIMESAT|MTIM_|STATFS_H|_VFS_H|_CHAR_P)" \
            "$given/linux_host.h"
        defines HAVE_{ARC4RANDOM_BUF,STRUCT_STAT_ST_MTIMESPEC_TV_NSEC,STRUCT_{VFSCONF,STATFS}}
        # By this number it would choose Apple's ciphers, which only the SDK has.
        printf '%s\n' '#include <AvailabilityMacros.h>' '#undef MAC_OS_X_VERSION_MAX_ALLOWED'
        ;;
    esac
    defines __LIBARCHIVE_CONFIG_H_INCLUDED HAVE_{ZLIB_H,LIBZ,BZLIB_H,LZMA_H,LIBLZMA,ZSTD_H,LIBZSTD} \
        HAVE_DECL_{INT32_MAX,INT32_MIN,INTMAX_MAX,INTMAX_MIN,UINTMAX_MAX}
}

libedit_settings() {
    defines _GNU_SOURCE SCCSID lint \
        HAVE_{GETLINE,GETPW_R_POSIX,SIZE_MAX,STDINT_H,TERMCAP_H,U_INT32_T,WCSDUP}
    if [[ $target == linux-* ]]; then
        defines HAVE_SECURE_GETENV
    else
        defines HAVE_{ISSETUGID,STRLCAT,STRLCPY}
    fi
    echo '#include "sys.h"'
}
