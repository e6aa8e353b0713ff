/** Filters of Linux's system calls, as programs of classic BPF. */

/** Each call has its number on x86-64, and then on ARM64 if it exists there. */
type Calls = Record<string, [x64: number, arm64?: number]>;

const REFUSED: Calls = {
  socket: [41, 198],
  io_uring_setup: [425, 425],
  setsid: [112, 157],
  setpgid: [109, 154],
  truncate: [76, 45],
  keyctl: [250, 219],
  add_key: [248, 217],
  request_key: [249, 218],
  shmget: [29, 194],
  shmat: [30, 196],
  shmctl: [31, 195],
};

/** These seem to succeed and do nothing, since ordinary code calls them when it copies or links a file of its own. */
const IGNORED: Calls = {
  chmod: [90],
  fchmod: [91, 52],
  fchmodat: [268, 53],
  fchmodat2: [452, 452],
  chown: [92],
  fchown: [93, 55],
  lchown: [94],
  fchownat: [260, 54],
  utime: [132],
  utimes: [235],
  futimesat: [261],
  utimensat: [280, 88],
  setxattr: [188, 5],
  lsetxattr: [189, 6],
  fsetxattr: [190, 7],
  setxattrat: [463, 463],
  removexattr: [197, 14],
  lremovexattr: [198, 15],
  fremovexattr: [199, 16],
  removexattrat: [466, 466],
};

export interface Architecture {
  /** The place of its numbers in the tables above. */
  column: 0 | 1;
  /** How the kernel names it to a filter. */
  audit: number;
  socketpair: number;
  prctl: number;
  capset: number;
  seccomp: number;
  clone: number;
  /** The older calls that make a process: fork and vfork. */
  forks: number[];
}

export const ARCHITECTURES: Record<string, Architecture> = {
  x64: {
    column: 0,
    audit: 0xc000003e,
    socketpair: 53,
    prctl: 157,
    capset: 126,
    seccomp: 317,
    clone: 56,
    forks: [57, 58],
  },
  arm64: { column: 1, audit: 0xc00000b7, socketpair: 199, prctl: 167, capset: 91, seccomp: 277, clone: 220, forks: [] },
};

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

const [LOAD, AND, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x45, 0x06];
const [NUMBER_AT, ARCHITECTURE_AT, FIRST_ARGUMENT_AT, SECOND_ARGUMENT_AT, SIXTH_ARGUMENT_AT] = [0, 4, 16, 24, 56];
const [ALLOW, IGNORE, REFUSE, UNKNOWN, ASK] = [0x7fff0000, 0x00050000, 0x00050001, 0x00050026, 0x7fc00000];
const [CLONE3, CLONE_THREAD] = [435, 0x10000];
/** The calls of x86-64's 32-bit dialect begin here. */
const X32_CALLS = 0x40000000;
const [SOCKET_TYPE_MASK, SOCK_STREAM] = [0xf, 1];

/** The gatekeeper puts a number of its own in place of these four bytes. */
export const PASSWORD_PLACEHOLDER = "5a5aa5a5";

/**
 * The filter for what Landlock leaves open: the network and local sockets, the modes, owners and times of files, the
 * kernel's keys, shared memory, and leaving the process group by which a program is ended.
 */
export function landlockFilterFor({ column, audit, socketpair }: Architecture): Buffer {
  const each = (calls: Calls, verdict: number): Instruction[] =>
    Object.values(calls).flatMap((numbers): Instruction[] => {
      const number = numbers[column];
      return number === undefined ? [] : [[IF_EQUAL, 0, 1, number], give(verdict)];
    });
  return assemble(audit, [
    ...each(REFUSED, REFUSE),
    ...each(IGNORED, IGNORE),
    // Node's pipes are pairs of stream sockets. A pair of any other kind could send to a socket outside.
    [IF_EQUAL, 0, 4, socketpair],
    [LOAD, 0, 0, SECOND_ARGUMENT_AT],
    [AND, 0, 0, SOCKET_TYPE_MASK],
    [IF_EQUAL, 1, 0, SOCK_STREAM],
    give(REFUSE),
    give(ALLOW),
  ]);
}

/** The filter that makes each new process wait for supervisor/gatekeeper.pl. A new thread need not. */
export function forkFilterFor({ audit, clone, forks }: Architecture): Buffer {
  return assemble(audit, [
    // A filter cannot read the flags of clone3. The C library uses clone where the kernel seems not to know it.
    [IF_EQUAL, 0, 1, CLONE3],
    give(UNKNOWN),
    ...forks.flatMap((number): Instruction[] => [[IF_EQUAL, 0, 1, number], give(ASK)]),
    [IF_EQUAL, 0, 5, clone],
    [LOAD, 0, 0, FIRST_ARGUMENT_AT],
    [IF_ANY_BIT, 3, 0, CLONE_THREAD],
    [LOAD, 0, 0, SIXTH_ARGUMENT_AT],
    [IF_EQUAL, 1, 0, Buffer.from(PASSWORD_PLACEHOLDER, "hex").readUInt32LE()],
    give(ASK),
    give(ALLOW),
  ]);
}

function give(verdict: number): Instruction {
  return [RETURN, 0, 0, verdict];
}

/** The rules begin with the call's number loaded. A call of another architecture has other numbers, and is refused. */
function assemble(audit: number, rules: Instruction[]): Buffer {
  const program: Instruction[] = [
    [LOAD, 0, 0, ARCHITECTURE_AT],
    [IF_EQUAL, 1, 0, audit],
    give(REFUSE),
    [LOAD, 0, 0, NUMBER_AT],
    [IF_AT_LEAST, 0, 1, X32_CALLS],
    give(REFUSE),
    ...rules,
  ];
  return Buffer.concat(
    program.map(([code, skipIfTrue, skipIfFalse, value]) => {
      const bytes = Buffer.from([code, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
      bytes.writeUInt32LE(value, 4);
      return bytes;
    }),
  );
}
