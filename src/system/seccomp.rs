//! Refuses the system calls with which a program could get round Landlock.

use std::collections::BTreeMap;
use std::io;

use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// `io_uring` does its work without system calls, and `openat2` hides its flags behind a pointer.
const NEVER: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    libc::SYS_io_uring_setup,
    libc::SYS_openat2,
    libc::SYS_truncate,
];

/// These change a file's mode, owner, dates or attributes. Compilers need them for what they make.
const ONLY_FOR_COMPILERS: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr have these numbers on every processor.
    452,
    463,
    466,
    469,
];

/// The older forms of those calls, which later processors lack.
#[cfg(target_arch = "x86_64")]
const OLDER: &[libc::c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[libc::c_long] = &[];

/// On x86-64, each call has a second number with this bit set.
const X32_BIT: i64 = 0x4000_0000;

/// The bits of a socket's type that are no flags.
const SOCKET_TYPE_BITS: u64 = 0xf;

pub fn restrict_this_thread(is_compiler: bool) -> io::Result<()> {
    let filter = filter(is_compiler).map_err(io::Error::other)?;
    seccompiler::apply_filter(&filter).map_err(io::Error::other)
}

fn filter(is_compiler: bool) -> Result<BpfProgram, BackendError> {
    let when = |argument: u8, test: SeccompCmpOp, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value,
        )?])
    };
    // Before Linux 6.2, Landlock lets a file be emptied by opening it, though not for writing.
    let emptying = |argument| {
        let test = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
        let modes = [libc::O_RDONLY, libc::O_ACCMODE].map(|mode| (mode | libc::O_TRUNC) as u64);
        modes.into_iter().map(|mode| when(argument, test.clone(), mode)).collect::<Result<_, _>>()
    };
    let changes = ONLY_FOR_COMPILERS.iter().chain(OLDER).filter(|_| !is_compiler);
    let mut refused = Vec::from_iter(NEVER.iter().chain(changes).map(|&call| (call, Vec::new())));
    refused.push((libc::SYS_openat, emptying(2)?));
    #[cfg(target_arch = "x86_64")]
    refused.push((libc::SYS_open, emptying(1)?));
    // A pair of stream sockets is only a pipe, but these kinds can send to any address.
    let kinds = [libc::SOCK_DGRAM, libc::SOCK_RAW];
    let unconnected = kinds.map(|kind| when(1, MaskedEq(SOCKET_TYPE_BITS), kind as u64));
    refused.push((libc::SYS_socketpair, unconnected.into_iter().collect::<Result<_, _>>()?));
    refused.push((libc::SYS_ioctl, vec![when(1, Eq, libc::FS_IOC_SETFLAGS as _)?]));

    let mut rules = BTreeMap::new();
    for (call, conditions) in refused {
        let call = call as _;
        rules.extend([(call, conditions.clone()), (call | X32_BIT, conditions)]);
    }
    let (refusal, processor) = (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH);
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor.try_into()?)?.try_into()
}
