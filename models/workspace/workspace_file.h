#pragma once

#include "sources/files/result_files.h"
#include "workspace/saved_work.h"

/// The saved workspace, as docs/workspaces.md describes it. Paths in it are relative to the file's folder.
namespace benchlens {

inline constexpr const char* workspaceSuffix = "benchlens";

/// By its content, or by its name, so that a damaged one is still reported as a workspace.
bool isWorkspaceFile(const QString& path);

OrProblem<SavedWork> readWorkspaceFile(const QString& path);
OrProblem<SavedWork> parseWorkspace(const QByteArray& json, const QString& path);

/// The content for a file at that path.
QByteArray workspaceJson(const SavedWork& work, const QString& path);

/// Whoever changes a workspace file holds this lock from reading it to replacing it.
QString lockPathOf(const QString& path);

/// Changes the file as it is at that moment. Where there is none yet, `edit` starts from `fresh`.
std::optional<Problem> editWorkspaceFile(const QString& path, const SavedWork& fresh,
                                         const std::function<void(SavedWork&)>& edit);

} // namespace benchlens
