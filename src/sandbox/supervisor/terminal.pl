# Opens a pseudo-terminal for the supervisor, which Node cannot do, and then becomes the command.
#
# Arguments: the descriptors for the terminal's outer end, its inner end and a spare inner end, then COMMAND...
use strict;
use POSIX;

my ($TIOCSPTLCK, $TIOCGPTN) = (0x40045431, 0x80045430);
my ($outer, $inner, $spare) = splice @ARGV, 0, 3;

# Where there is no terminal to be had, the supervisor finds no such descriptors, and uses pipes.
my ($unlocked, $number) = (pack("i", 0)) x 2;
if (sysopen(my $master, "/dev/ptmx", O_RDWR | O_NOCTTY | O_NONBLOCK)) {
    ioctl($master, $TIOCSPTLCK, $unlocked) and ioctl($master, $TIOCGPTN, $number) or die "No terminal: $!\n";
    my $path = "/dev/pts/" . unpack "i", $number;
    sysopen(my $slave, $path, O_RDWR | O_NOCTTY) or die "$path: $!\n";
    sysopen(my $drain, $path, O_RDWR | O_NOCTTY | O_NONBLOCK) or die "$path: $!\n";

    # Input comes a line at a time and can be ended. Nothing is echoed, edited or translated.
    my $settings = POSIX::Termios->new;
    $settings->getattr(fileno $slave);
    $settings->setiflag(0);
    $settings->setoflag(0);
    $settings->setlflag(ICANON);
    $settings->setcc($_, 0) for VERASE, VKILL;
    $settings->setattr(fileno $slave, TCSANOW);
    dup2(fileno $master, $outer) and dup2(fileno $slave, $inner) and dup2(fileno $drain, $spare);
}

exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\n";
