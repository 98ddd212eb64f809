#include "widgets/saving.h"

#include "base/text.h"
#include "sources/files/output_file.h"
#include "widgets/controls.h"
#include "workspace/workspace.h"

#include <QFileDialog>
#include <QMessageBox>

#include <QMainWindow>
#include <QSettings>
#include <QStatusBar>
#include <algorithm>

namespace benchlens {
namespace {

QStringList openPathsOf(const QWidget* source)
{
    while (source->parentWidget())
        source = source->parentWidget();
    const auto* workspace = source->findChild<Workspace*>(QString(), Qt::FindDirectChildrenOnly);
    return workspace ? workspace->sources().paths() : QStringList();
}

} // namespace

QString askWhereToSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types)
{
    QStringList filters;
    QStringList suffixes;
    for (const FileType& type : types) {
        filters.append(type.title + " (*." + type.suffix + u')');
        suffixes.append(type.suffix);
    }
    QFileDialog dialog(parent, types.size() == 1 ? Tr::tr("Save as %1").arg(types.front().title) : Tr::tr("Save as"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixes.front());
    const QDir lastFolder(QSettings().value("export/folder").toString());
    dialog.selectFile(
        (lastFolder.exists() ? lastFolder : QDir()).absoluteFilePath(suggestedName + u'.' + suffixes.front()));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    while (dialog.exec() == QDialog::Accepted) {
        QString path = dialog.selectedFiles().front();
        QSettings().setValue("export/folder", QFileInfo(path).path());
        if (suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
            return path;
        // Qt takes the 4 of "release-2.4" for a suffix.
        path += u'.' + dialog.defaultSuffix();
        const QString question = plainToolTip(Tr::tr("%1 already exists. Replace it?").arg(QFileInfo(path).fileName()));
        if (!QFileInfo::exists(path) ||
            QMessageBox::question(parent, dialog.windowTitle(), question) == QMessageBox::Yes)
            return path;
    }
    return {};
}

void announce(QWidget* source, const QString& text)
{
    for (QWidget* widget = source; widget; widget = widget->parentWidget()) {
        if (const auto* window = qobject_cast<QMainWindow*>(widget))
            window->statusBar()->showMessage(printable(text), 8000);
    }
}

void tellNotSaved(QWidget* parent, const Problem& problem)
{
    QMessageBox message(QMessageBox::Warning, Tr::tr("Not saved"), printable(problem.describe()), QMessageBox::Ok,
                        parent);
    message.setTextFormat(Qt::PlainText);
    message.exec();
}

bool askAndSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types,
                const std::function<QByteArray(const QString& path)>& contentFor)
{
    const QString path = askWhereToSave(parent, suggestedName, types);
    if (path.isEmpty())
        return false;
    const std::optional<Problem> problem = saveFile(path, contentFor(path), openPathsOf(parent));
    if (problem)
        tellNotSaved(parent, *problem);
    else
        announce(parent, Tr::tr("Wrote %1").arg(path));
    return !problem;
}

} // namespace benchlens
