// The output folder, which must not lose an earlier run or a user's own file by accident.
#pragma once

#include "server/tool_files.hpp"

namespace sphlume {

/// What to do about an earlier run.
enum class Earlier { refuse, overwrite, resume };

/// Throws a CaseError if the run may not go there. Touches nothing.
void check_output_folder(const std::filesystem::path& folder, Earlier earlier,
                         const ToolFiles& of_tools = {});

/// Makes the folder and its run.log, and keeps other runs out for as long as it lives.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int log_;
};

/// Removes what an earlier run wrote, other than its log and its checkpoint, and nothing else.
void remove_output(const std::filesystem::path& folder, const ToolFiles& of_tools);
/// Removes the temporary files of a run that was killed.
void remove_unfinished(const std::filesystem::path& folder, const ToolFiles& of_tools);

}  // namespace sphlume
