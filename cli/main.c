// The boresight command: picks a subcommand, runs it, and turns the outcome into an exit code.
#include "boresight/spelling.h"
#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/commands/commands.h"
#include "cli/files/inputs.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef enum exit_code {
    CODE_DONE,
    CODE_FAILED, ///< Bad input, or a failed write.
    CODE_WRONG_USAGE,
    CODE_FAULT, ///< `check` found one.
} exit_code;

static const command *const commands[] = {
    &command_demo, &command_setup, &command_aim, &command_check, &command_weapon, &command_fire, &command_pattern,
};

static void print_overview(void) {
    print_line("Usage: boresight COMMAND [options]");
    print_blank_line();
    print_line("Makes a game character handle a weapon.");
    print_blank_line();
    print_line("Commands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        print_line("  %-9s%s", commands[i]->name, commands[i]->summary);
    }
    print_blank_line();
    print_line("Options:");
    print_line("  -h, --help     Show this help; after a command, that command's");
    print_line("      --version  Show the version");
    print_blank_line();
    print_line("Example:");
    print_line("  boresight %s %s", command_aim.name, command_aim.example);
}

static const command *find_command(const char *name) {
    const char *names[COUNT_OF(commands) + 2] = {[COUNT_OF(commands)] = "--help", "--version"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        names[i] = commands[i]->name;
    }
    int32_t meant = bore_nearest_name(name, names, COUNT_OF(names));
    if (meant >= 0) {
        print_problem("There is no command \"%s\". Did you mean %s?", name, names[meant]);
    } else {
        print_problem("There is no command \"%s\". \"boresight --help\" lists them.", name);
    }
    return NULL;
}

static exit_code run_command(const command *chosen, int count, char *const *words) {
    exit_code code = CODE_DONE;
    arguments given;
    input_files inputs = {0};
    bore_error error = {0};
    bool parsed = arguments_parse(&given, chosen, count, words, &error);
    given.inputs = &inputs;
    if (!parsed) {
        print_problem("%s See \"boresight %s --help\".", error.message, chosen->name);
        code = CODE_WRONG_USAGE;
    } else if (given.help) {
        command_print_help(chosen);
    } else if (!chosen->run(&given, &error)) {
        print_problem("%s%s", error.message, option_hint(error.message));
        code = error.status == STATUS_FAULT ? CODE_FAULT : CODE_FAILED;
    }
    input_files_free(&inputs);
    arguments_free(&given);
    return code;
}

static exit_code dispatch(int count, char *const *words) {
    if (count < 1) {
        print_problem("Name a command. Try \"boresight demo\", or \"boresight --help\" for them all.");
        return CODE_WRONG_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        print_line("boresight %s", bore_version());
        return CODE_DONE;
    }
    bool wants_help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 || strcmp(words[0], "help") == 0;
    if (wants_help && count == 1) {
        print_overview();
        return CODE_DONE;
    }
    const command *chosen = find_command(words[wants_help ? 1 : 0]);
    if (!chosen) {
        return CODE_WRONG_USAGE;
    }
    if (wants_help) {
        command_print_help(chosen);
        return CODE_DONE;
    }
    return run_command(chosen, count - 1, words + 1);
}

int main(int argc, char **argv) {
    // A write past the limit on a file's size then fails as on a full disk.
    (void)signal(SIGXFSZ, SIG_IGN);
    exit_code code = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        print_problem("Couldn't write to standard output: %s.", strerror(errno));
        code = CODE_FAILED;
    }
    return (int)code;
}
