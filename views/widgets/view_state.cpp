#include "widgets/view_state.h"

#include "base/text.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

namespace benchlens {
namespace {

QList<QWidget*> namedControls(const QWidget& parent)
{
    return parent.findChildren<QWidget*>(QRegularExpression("^(?!qt_)[a-z_]+$"));
}

/// An item that comes from the data is known by its value, and may not be offered yet.
void restoreChoice(QComboBox& box, const QJsonValue& choice)
{
    if (choice.isString() && box.findData(choice.toString()) < 0)
        box.addItem(printable(choice.toString()), choice.toString());
    const int place = choice.isString() ? box.findData(choice.toString()) : choice.toInt(-1);
    if (place >= 0 && place < box.count())
        box.setCurrentIndex(place);
}

} // namespace

QJsonObject viewStateOf(const QWidget& parent)
{
    QJsonObject state;
    for (const QWidget* control : namedControls(parent)) {
        if (const auto* box = qobject_cast<const QComboBox*>(control))
            state[box->objectName()] = box->currentData().isValid() ? QJsonValue(box->currentData().toString())
                                                                    : std::max(0, box->currentIndex());
        else if (const auto* edit = qobject_cast<const QLineEdit*>(control))
            state[edit->objectName()] = edit->text();
        else if (const auto* button = qobject_cast<const QAbstractButton*>(control); button && button->isCheckable())
            state[button->objectName()] = button->isChecked();
    }
    return state;
}

void restoreViewState(const QWidget& parent, const QJsonObject& state)
{
    for (QWidget* control : namedControls(parent)) {
        const QJsonValue value = state[control->objectName()];
        if (auto* box = qobject_cast<QComboBox*>(control);
            box && (!value.isString() || box->property("takesData").toBool()))
            restoreChoice(*box, value);
        else if (auto* edit = qobject_cast<QLineEdit*>(control))
            edit->setText(value.toString());
        else if (auto* button = qobject_cast<QAbstractButton*>(control); button && value.isBool())
            button->setChecked(value.toBool());
    }
}

void markAsListOfData(QComboBox& box)
{
    box.setProperty("takesData", true);
}

} // namespace benchlens
