#include "widgets/view_binding.h"

#include "base/text.h"

namespace benchlens {

void ViewBinding::operator()(QLineEdit* edit, QString& text) const
{
    if (isToControls())
        edit->setText(text);
    else
        text = edit->text();
}

void ViewBinding::operator()(QAbstractButton* button, bool& isChecked) const
{
    if (isToControls())
        button->setChecked(isChecked);
    else
        isChecked = button->isChecked();
}

void ViewBinding::operator()(MetricBox* box, MetricChoice& metric) const
{
    if (!isToControls())
        metric = box->choice();
    else if (QString name = metric.name.text(); !name.isEmpty())
        (*this)(static_cast<QComboBox*>(box), name);
    else
        box->setCurrentIndex(static_cast<int>(metric.kind));
}

void ViewBinding::operator()(QComboBox* box, QString& value) const
{
    if (!isToControls()) {
        value = box->currentData().toString();
        return;
    }
    if (!value.isEmpty() && box->findData(value) < 0)
        box->addItem(printable(value), value);
    box->setCurrentIndex(value.isEmpty() ? 0 : box->findData(value));
}

} // namespace benchlens
