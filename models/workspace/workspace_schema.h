#pragma once

/// What the reader and the writer of workspace files agree on.
namespace benchlens {

inline constexpr const char* workspaceMark = "benchlens-workspace";
inline constexpr int workspaceVersion = 2;

} // namespace benchlens
