package rollgrade.runner;

import java.io.InputStream;
import java.io.OutputStream;

/** Takes the place of the one kind of process that a program may ask for. Nothing is started, and it has ended well. */
final class ClearScreen extends Process {
    private static final String COMMANDS =
            "(?i)(cmd(\\.exe)? /c |powershell(\\.exe)? (-c(ommand)? )?|(\\S*/)?(ba|z)?sh -c )?(cls|clear-host|(\\S*/)?(clear|reset|tput (clear|reset)))";

    /** Any other command is refused, under the name of the call that asked for it. */
    ClearScreen(String call, String... command) {
        if (!String.join(" ", command).strip().matches(COMMANDS)) throw new Redirects.Refusal(call);
    }

    @Override public OutputStream getOutputStream() { return OutputStream.nullOutputStream(); }
    @Override public InputStream getInputStream() { return InputStream.nullInputStream(); }
    @Override public InputStream getErrorStream() { return InputStream.nullInputStream(); }
    @Override public int waitFor() { return 0; }
    @Override public int exitValue() { return 0; }
    @Override public void destroy() {}
}
