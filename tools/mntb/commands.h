/* The subcommands. Each gets its own name as argv[0], and returns the exit code. */
#ifndef MNTB_COMMANDS_H
#define MNTB_COMMANDS_H

int run_bench(int argc, char **argv);
int run_check(int argc, char **argv);
int run_explain(int argc, char **argv);
int run_generate(int argc, char **argv);
int run_line(int argc, char **argv);
int run_list(int argc, char **argv);
int run_longest(int argc, char **argv);
int run_positions(int argc, char **argv);
int run_export(int argc, char **argv);
int run_probe(int argc, char **argv);
int run_review(int argc, char **argv);
int run_solve(int argc, char **argv);
int run_stats(int argc, char **argv);
int run_uci(int argc, char **argv);
int run_verify(int argc, char **argv);

#endif
