#include "cli/command_line.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/failure.hpp"
#include "cli/in_python.hpp"
#include "cli/logger.hpp"
#include "cli/signals.hpp"

namespace sphlume {
namespace {

void add_device_options(CLI::App& command, Options& options) {
  command.add_option("--device", options.device, "The device; see 'sphlume devices'")
      ->type_name("gpu|cpu|P:D");
  command.add_option("--loops", options.loops, "Use the kernels that are meant for this kind of device")
      ->check(CLI::IsMember({"gpu", "cpu"}));
}

void add_case_options(CLI::App& command, Options& options) {
  command.add_option("case", options.case_file, "The case's XML file")->required();
  command.add_option("--set", options.overrides.assignments, "Override a scalar variable, or spacing")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  auto* end =
      command.add_option("--end", options.overrides.end, "End at this time, in seconds")->type_name("T");
  command.add_option("--steps", options.overrides.steps, "End after this many steps")
      ->type_name("N")
      ->excludes(end);
  add_device_options(command, options);
  command.add_flag("--plain", options.plain,
                   "Run formulas unfused and without lists, to check the fast path");
}

CLI::App* add_aquagpusph(CLI::App& app, Options& options, AquagpusphOptions& own) {
  CLI::App* command =
      app.add_subcommand("aquagpusph", "Run a case of AQUAgpusph 5.0, with that program's flags");
  command->set_version_flag("-v,--version", "VERSION: 5.0.4 (as read by Sphlume " SPHLUME_VERSION ")");
  command->add_option("-i,--input", own.input, "The top XML file")->capture_default_str();
  command->add_option("-d,--dimensions", own.dims, "2 or 3")->check(CLI::Range(2, 3))->capture_default_str();
  const auto two_digits = [](const std::string& levels) {
    return levels.size() == 2 && levels.find_first_not_of("01234") == std::string::npos
               ? ""
               : "give two digits from 0 to 4";
  };
  command
      ->add_option(
          "-l,--log-level", own.log_level,
          "Two digits, of which the first is for this process: 0 prints everything, 1 information, 2 "
          "warnings, 3 errors, 4 nothing")
      ->check(two_digits)
      ->capture_default_str();
  command->add_option("-q,--queues", "Has no effect: there is one queue")->check(CLI::PositiveNumber);
  command
      ->add_option("--root", own.root,
                   "The folder that holds AQUAgpusph's 'resources', whatever the case says")
      ->check(CLI::ExistingDirectory);
  add_device_options(*command, options);
  command->add_flag("--profile", options.profile, "Print the device time of each tool");
  return command;
}

/// These read their own options.
const std::map<std::string, std::string> python_commands{
    {"converge", "Run three spacings, and give each probe's figures with an error bar"},
    {"classes", "Print the Python classes of the elements, or of your own components and plug-ins"},
    {"report", "Write one page on a run, with its flow and its plots"},
    {"picture", "Draw one frame of a run"},
    {"surface", "Write the free surface of a run as a series of meshes"},
    {"sample", "Write the fields of a run on a plane or a grid"},
    {"view", "Open a run in ParaView"}};

int dispatch(const std::vector<std::string>& arguments) {
  if (!arguments.empty() && python_commands.contains(arguments.front())) exec_python_command(arguments);
  CLI::App app("Sphlume: an SPH engine for free-surface flow", "sphlume");
  app.set_version_flag("--version", SPHLUME_VERSION);
  app.require_subcommand(1);
  CLI::App* start = app.add_subcommand("new", "List the examples, or copy one to start from");
  std::string example;
  Options options;
  start->add_option("example", example, "Its name");
  start->add_option("folder", options.folder, "Where to; a folder of that name");
  CLI::App* run = app.add_subcommand("run", "Run a case");
  add_case_options(*run, options);
  run->add_option("-o,--output", options.folder, "The output folder; NAME-out for NAME.xml")
      ->type_name("DIR");
  auto* overwrite = run->add_flag("--overwrite", options.overwrite, "Replace an earlier run in that folder");
  run->add_flag("--resume", options.resume, "Go on with the run in that folder, from its checkpoint")
      ->excludes(overwrite);
  auto* interval =
      run->add_option("--checkpoint-every", options.checkpoint_every, "Wall time between checkpoints")
          ->type_name("SECONDS")
          ->check(CLI::NonNegativeNumber)
          ->capture_default_str();
  run->add_flag("--no-checkpoint", options.no_checkpoint, "Write none, so that the run cannot be resumed")
      ->excludes(interval);
  run->add_flag("--no-frames", options.no_frames, "Write the tables, and no frame");
  run->add_flag("--profile", options.profile, "Print the device time of each tool");
  CLI::App* check =
      app.add_subcommand("check", "Do everything short of stepping, and report sizes and the time step");
  add_case_options(*check, options);
  check->add_flag("--expanded", options.expanded, "Print all that the model and the elements expand to");
  check->add_flag("--opencl", options.opencl, "Print the kernels that are generated from the formulas");
  check->add_flag("--pipeline", options.pipeline, "List the tools, and which are fused");
  check->add_flag("--trust", options.trust, "Load the case's plug-ins and hooks, which are code");
  check->add_option("--picture", options.picture, "Draw the initial state, with the probes")
      ->type_name("FILE.png");
  for (const auto& [name, help] : python_commands) app.add_subcommand(name, help);
  AquagpusphOptions aquagpusph_options;
  CLI::App* aquagpusph = add_aquagpusph(app, options, aquagpusph_options);

  app.add_subcommand("devices", "List the OpenCL devices");
  CLI::App* schema = app.add_subcommand("schema", "Print the XML schema of a case, for an editor");
  CLI::App* elements =
      app.add_subcommand("elements", "Describe every kind of set, zone and probe, and the model's interface");
  for (CLI::App* command : {schema, elements})
    command->add_option("file", options.case_file, "A component of your own, or a case that includes some");

  CLI::App* tools = app.add_subcommand("tools", "Describe every type of tool");
  std::optional<std::string> plugin;
  tools->add_option("--plugin", plugin, "Describe those of this library")->type_name("FILE");

  CLI::App* bench =
      app.add_subcommand("bench", "Check and time the reduction, the scan, the sorts and the permutations");
  BenchOptions bench_options;
  add_device_options(*bench, options);
  bench->add_option("--only", bench_options.only, "Just these")
      ->delimiter(',')
      ->check(CLI::IsMember(bench_names()));
  bench->add_option("--sizes", bench_options.sizes, "The numbers of elements")
      ->delimiter(',')
      ->check(CLI::Range(1, INT32_MAX))
      ->capture_default_str();
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : input_is_wrong;
  }
  spdlog::set_default_logger(
      make_logger(std::make_shared<spdlog::sinks::stdout_sink_mt>(), spdlog::level::info));
  if (start->parsed()) return new_command(example, options.folder);
  if (schema->parsed()) return schema_command(options.case_file);
  if (elements->parsed()) return elements_command(options.case_file);
  if (run->parsed() || aquagpusph->parsed()) prepare_signals();
  if (run->parsed()) return run_command(options);
  if (check->parsed()) return check_command(options);
  if (aquagpusph->parsed()) return aquagpusph_command(options, aquagpusph_options);
  if (bench->parsed()) return bench_command(options, bench_options);
  return tools->parsed() ? tools_command(plugin) : devices_command();
}

}  // namespace

int command_line(const std::vector<std::string>& arguments) {
  try {
    return dispatch(arguments);
  } catch (const std::exception& error) {
    return report_failure(error, true);
  }
}

}  // namespace sphlume
