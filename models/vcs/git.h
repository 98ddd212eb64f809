#pragma once

#include <QProcessEnvironment>
#include <QStringList>

#include <exception>

namespace benchlens {

class GitError : public std::exception
{
public:
    explicit GitError(QString what)
        : message(std::move(what))
    {
    }

    QString message;
};

/// This process' environment without the variables that point git at a repository. A git alias or hook sets those,
/// and a command in a temporary checkout would then work on the user's own.
QProcessEnvironment environmentWithoutRepository();

/// Runs git in that folder, with `input` as the lines of its stdin, and gives its output. Throws GitError.
QString git(const QString& folder, const QStringList& arguments, const QStringList& input = {});

/// The same for a user's repository, where a partial clone must not fetch and store what it lacks.
QString askGit(const QString& repository, const QStringList& arguments, const QStringList& input = {});

/// What askGit() gives, split into its lines.
QStringList gitLines(const QString& repository, const QStringList& arguments, const QStringList& input = {});

} // namespace benchlens
