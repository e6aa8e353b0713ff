# Confines itself with Landlock and a filter of system calls, and then becomes the command.
# Node cannot make these calls. Perl can, starts in two milliseconds, and is part of most Linux systems.
#
# Arguments: PRCTL CAPSET FILTER-IN-HEX [ACCESS PATH]... -- COMMAND...
use strict;

my ($CREATE_RULESET, $ADD_RULE, $RESTRICT_SELF) = (444, 445, 446);
my ($SET_SECCOMP, $SET_CHILD_SUBREAPER, $SET_NO_NEW_PRIVS) = (22, 36, 38);
my $O_PATH = 010000000;
my ($prctl, $capset, $filter_in_hex) = splice @ARGV, 0, 3;

sub call {
    my ($what, $number, @arguments) = @_;
    my $result = syscall($number + 0, @arguments, (0) x (5 - @arguments));
    die "$what: $!\n" if $result < 0;
    return $result;
}

# Each version of Landlock knows more kinds of access. From the sixth on it also keeps signals inside.
my $version = call("the kernel has no Landlock", $CREATE_RULESET, 0, 0, 1);
my $known = (1 << ($version >= 5 ? 16 : $version >= 3 ? 15 : $version == 2 ? 14 : 13)) - 1;
my $handled = pack "QQQ", $known, 0, $version >= 6 ? 3 : 0;
my $ruleset = call("no rule set", $CREATE_RULESET, $handled, length $handled);

# A rule for a file may hold only these: to run, write, read and truncate it.
my $for_files = 1 | 2 | 4 | 1 << 14;
my %rights = (read => 1 | 4 | 8, device => 2 | 4 | 1 << 14, all => $known);
while ((my $access = shift @ARGV) ne "--") {
    sysopen(my $place, shift @ARGV, $O_PATH) or next;
    my $allowed = $rights{$access} & $known & (-d $place ? $known : $for_files);
    call("no rule", $ADD_RULE, $ruleset, 1, pack("Ql", $allowed, fileno $place));
}

# A process whose parent ends then stays in the family, where it is counted and ended.
call("no subreaper", $prctl, $SET_CHILD_SUBREAPER, 1);
call("privileges stay open", $prctl, $SET_NO_NEW_PRIVS, 1);
call("capabilities stay", $capset, pack("Ll", 0x20080522, 0), "\0" x 24);
call("not confined", $RESTRICT_SELF, $ruleset);
my $filter = pack "H*", $filter_in_hex;
call("no filter", $prctl, $SET_SECCOMP, 2, pack("S x6 P", length($filter) / 8, $filter));

exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\n";
