// benchlens-launch REPORT CPUS PROGRAM [ARGUMENT...]
//
// Runs one command, ends everything that it started, and writes a line into REPORT:
//   unstarted|exited|signalled|stopped NUMBER WALL_SECONDS CPU_SECONDS PEAK_BYTES
// It is a program of its own because a child's peak memory starts at that of the process that forked it.

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

struct Report {
    const char* ending = "stopped";
    int number = 0;
    double wallSeconds = 0;
    rusage usage{};
};

/// `cpus` is numbers with commas between them.
bool pinTo(char* cpus)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    for (char* next = cpus; *next != '\0'; next += *next != '\0')
        CPU_SET(std::strtoul(next, &next, 10), &set);
    return *cpus == '\0' || sched_setaffinity(0, sizeof set, &set) == 0;
}

/// Orphans become this process' children, so repeating this reaches daemons that left the process group too.
void endDescendants()
{
    const std::string list = "/proc/self/task/" + std::to_string(getpid()) + "/children";
    for (bool anyKilled = true; anyKilled;) {
        anyKilled = false;
        std::FILE* file = std::fopen(list.c_str(), "re");
        if (!file)
            return;
        for (pid_t child = 0; std::fscanf(file, "%d", &child) == 1;)
            anyKilled |= kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child;
        std::fclose(file);
    }
}

Report run(char** command, const sigset_t& awaited)
{
    posix_spawnattr_t attributes;
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    pid_t child = 0;
    const auto start = std::chrono::steady_clock::now();
    if (const int error = posix_spawnp(&child, command[0], nullptr, &attributes, command, environ); error != 0)
        return {"unstarted", error};
    Report report;
    for (int received = 0; sigwait(&awaited, &received) == 0 && received == SIGCHLD;) {
        if (int status = 0; wait4(child, &status, WNOHANG, &report.usage) == child) {
            report.wallSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            report.ending = WIFEXITED(status) ? "exited" : "signalled";
            report.number = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
            break;
        }
    }
    kill(-child, SIGKILL);
    endDescendants();
    return report;
}

double secondsOf(const timeval& time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc < 4) {
        std::fputs("This is a part of benchlens run, and of no use alone.\n", stderr);
        return 2;
    }
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGQUIT})
        sigaddset(&awaited, number);
    sigprocmask(SIG_BLOCK, &awaited, nullptr);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM); // even a Benchlens that is killed leaves nothing running

    const Report report = pinTo(argv[2]) ? run(&argv[3], awaited) : Report{"unstarted", errno};
    std::FILE* file = std::fopen(argv[1], "we");
    if (!file)
        return 2;
    std::fprintf(file, "%s %d %.9f %.6f %ld\n", report.ending, report.number, report.wallSeconds,
                 secondsOf(report.usage.ru_utime) + secondsOf(report.usage.ru_stime), report.usage.ru_maxrss * 1024);
    return std::fclose(file) == 0 ? 0 : 2;
}
