#include "cli/formatted_output.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "items/table_text.h"

#include <algorithm>

namespace benchlens {

void printTable(const Table& table, std::span<const int> rows, OutputFormat format)
{
    if (format == OutputFormat::Csv)
        printCsv(table, rows);
    else if (!rows.empty())
        print((format == OutputFormat::Markdown ? markdownTable(table, rows)
                                                : plainTable(table, rows, printsInColour(), terminalWidth())) +
              u'\n');
}

void printTable(const Table& table, OutputFormat format)
{
    printTable(table, table.allRows(), format);
}

void printCsv(const Table& table, std::span<const int> rows, bool withHeader)
{
    constexpr size_t pieceRows = 1000;
    for (size_t first = 0; first == 0 || first < rows.size(); first += pieceRows)
        print(csvTable(table, rows.subspan(first, std::min(pieceRows, rows.size() - first)), withHeader && first == 0));
}

void printJson(const std::function<QJsonObject(JsonOutput&)>& content)
{
    JsonOutput output;
    output.write(content(output), [](const QByteArray& piece) { print(piece); });
}

void printWideTable(const Table& table)
{
    for (const Table& part : partsWithin(table, table.allRows(), terminalWidth()))
        printTable(part, OutputFormat::Table);
}

void printSentences(const QStringList& sentences, OutputFormat format)
{
    for (const QString& each : sentences)
        print(format == OutputFormat::Markdown ? markdownText(each) + "  \n"
                                               : wrapped(printable(each), terminalWidth()) + u'\n');
}

} // namespace benchlens
