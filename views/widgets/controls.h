#pragma once

#include "analysis/metric_settings.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>

/// Small controls that every page uses. None of them takes a user's text for markup.
namespace benchlens {

/// Qt guesses whether a tooltip is rich text, so this makes it rich, and escapes it.
QString plainToolTip(const QString& text);

/// Cuts a text that is too wide at the end of a clause if it can, and never inside a number, where the first
/// digits would pass for the whole.
QString elidedAtEnd(const QString& text, const QFontMetrics& font, int width);

/// A user's text in a menu or on a button, where `&` would mark a shortcut.
QString menuText(const QString& text);

QToolButton* toolButton(const QString& text, const QString& toolTip);

QLineEdit* filterBox(const QString& placeholder);

/// Lets the open list be wider than the box.
void widenList(QComboBox& box);

/// Lists the values, sorted, after the box's first item, which stands for any. `chosen` stays on the list and chosen,
/// even if it is not among them, so that a filter never lifts itself. No signal is sent.
void offerValues(QComboBox& box, QStringList values, const QString& chosen);

/// Stands in the middle of an empty area and says what it needs.
QLabel* placeholderLabel();

/// Nothing if the user cancels.
std::optional<QString> askForLine(QWidget* parent, const QString& title, const QString& label, const QString& text);

/// They accept and reject the dialog.
QDialogButtonBox* okAndCancel(QDialog& dialog);

QDialogButtonBox* closeButton(QDialog& dialog);

/// A null widget is a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets);

/// Two widgets above each other, with a handle between.
QSplitter* stackedPair(QWidget* upper, QWidget* lower);

/// One line that gives way in a narrow place, and has its whole text as a tooltip.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(QPalette::ColorRole role = QPalette::PlaceholderText);
    void setFullText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

class MetricBox : public QComboBox
{
public:
    MetricBox();
    /// Keeps the choice if it is still among them, or if `moreMayCome`.
    void setMetrics(std::vector<Name> metrics, bool moreMayCome = false);
    MetricChoice choice() const;
};

} // namespace benchlens
