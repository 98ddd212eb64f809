#include "widgets/table_export.h"

#include "base/text.h"
#include "items/table_text.h"
#include "widgets/saving.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace benchlens {

void addExportActions(QMenu& menu, QWidget* parent, const Table& table, const std::vector<int>& rows,
                      const QString& what)
{
    if (rows.empty())
        return;
    // With its own copy of the table, since a new one may arrive while the menu is open.
    const auto exported = [table, rows, title = parent->accessibleName()](const QString& suffix) -> QString {
        if (suffix == "json")
            return jsonDocument({{"rows", jsonRows(table, rows)}});
        if (suffix == "html")
            return htmlPage(table, rows, title);
        if (suffix == "tex")
            return latexTable(table, rows);
        return suffix == "md" ? markdownTable(table, rows) : csvTable(table, rows);
    };
    const std::vector<FileType> types = {
        {"CSV", "csv"}, {"Markdown", "md"}, {"JSON", "json"}, {"HTML", "html"}, {"LaTeX", "tex"}};
    for (const FileType& type : types)
        menu.addAction(Tr::tr("Copy %1 as %2").arg(what, type.title), [=] {
            QGuiApplication::clipboard()->setText(exported(type.suffix));
            announce(parent, Tr::tr("Copied as %1").arg(type.title));
        });
    menu.addAction(Tr::tr("Save %1 as…").arg(what), [=] {
        askAndSave(parent, "table", types,
                   [&](const QString& path) { return exported(path.section(u'.', -1).toLower()).toUtf8(); });
    });
}

} // namespace benchlens
