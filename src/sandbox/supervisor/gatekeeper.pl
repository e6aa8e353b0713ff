# Makes every new process wait for a gatekeeper's leave, and then becomes the supervisor.
#
# The supervisor counts processes from outside, and a program that forks without end would leave it no processor time
# to do so. The system's own limit on processes does not hold for root. Here such a program sleeps in a queue instead.
# It loads no module, not even strict, since a sandbox may not show them.
#
# Arguments: PRCTL SECCOMP CLONE FILTER-IN-HEX PASSWORD-IN-HEX COMMAND...

my ($FREE_FORKS, $MOST_FORKS, $SECONDS_BETWEEN_FORKS) = (32, 1000, 0.005);
my ($SET_DEATH_SIGNAL, $SET_DUMPABLE, $SET_NO_NEW_PRIVS) = (1, 4, 38);
my ($SET_FILTER, $NEW_LISTENER, $UNINTERRUPTED) = (1, 8, 32);
my ($RECEIVE, $SEND, $CONTINUE, $SIGCHLD) = (0xc0502100, 0xc0182101, 1, 17);
my ($prctl, $seccomp, $clone, $filter_in_hex, $placeholder) = splice @ARGV, 0, 5;
my $supervisor = $$;

# The filter lets a fork through that carries this password, which is how the gatekeeper itself is started.
my $password = 1 + int rand 0x7ffffffe;
$filter_in_hex =~ s/$placeholder/unpack "H*", pack "V", $password/e;
my $filter = pack "H*", $filter_in_hex;
my $program = pack "S x6 P", length($filter) / 8, $filter;

syscall $prctl + 0, $SET_NO_NEW_PRIVS, 1, 0, 0, 0;
my $descriptor = syscall $seccomp + 0, $SET_FILTER, $NEW_LISTENER | $UNINTERRUPTED, $program;
$descriptor = syscall $seccomp + 0, $SET_FILTER, $NEW_LISTENER, $program if $descriptor < 0;

# Where the kernel takes no such filter, the supervisor is left to count alone.
keep_gate() if $descriptor >= 0 and syscall($clone + 0, $SIGCHLD, 0, 0, 0, 0, $password) == 0;
exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\n";

sub keep_gate {
    open my $listener, "+<&=", $descriptor or exit;
    close $_ for *STDIN, *STDOUT, *STDERR;
    syscall $prctl + 0, $SET_DEATH_SIGNAL, 9, 0, 0, 0;
    syscall $prctl + 0, $SET_DUMPABLE, 0, 0, 0, 0;
    for (my $forks = 0; ; ) {
        my $request = "\0" x 80;
        ioctl $listener, $RECEIVE, $request or next;
        my ($id, $asker) = unpack "a8 L", $request;
        # Each job begins with a fork of the supervisor's own.
        $forks = $asker == $supervisor ? 0 : $forks + 1;
        kill KILL => 0 if $forks > $MOST_FORKS;
        select undef, undef, undef, $SECONDS_BETWEEN_FORKS if $forks > $FREE_FORKS;
        my $answer = pack "a8 x12 L", $id, $CONTINUE;
        ioctl $listener, $SEND, $answer;
    }
}
