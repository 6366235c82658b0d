#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>

/// Every call that differs between operating systems.
namespace hayago::gtp::system {

/// Makes the process end at once, even in mid-search, on SIGTERM or when nobody reads its output.
void exit_when_dismissed();

/// From now on, whatever would end the process is only noted, for it to finish in good order: the
/// first Ctrl-C or SIGTERM, a terminal that hangs up, or standard output being closed.
void catch_dismissal();
/// The same for Ctrl-C alone, or no longer. Either way, an earlier one is forgotten.
void catch_ctrl_c(bool catches);
[[nodiscard]] bool was_interrupted();

/// Under a limit on address space, makes all threads share one heap. Call it before any starts.
void spare_address_space();

/// Waits for standard input, and returns the part of `buffer` that it fills: none at the end.
[[nodiscard]] std::string_view read_input(std::span<char> buffer);
/// Ends the process if standard output has been closed, unless that is being caught.
void write_output(std::string_view text);
/// Drops the text if standard error is full. Some clients never read it, and must not stall us.
void write_error(std::string_view text);
[[nodiscard]] bool input_is_terminal();
[[nodiscard]] bool output_is_terminal();
[[nodiscard]] bool error_is_terminal();

/// The processor time of all threads so far.
[[nodiscard]] std::chrono::duration<double> cpu_time();
/// The cores that affinity and any container's quota leave to this process.
[[nodiscard]] int usable_cores();
[[nodiscard]] std::string processor_name();

}  // namespace hayago::gtp::system
