#pragma once

#include "widgets/controls.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

namespace benchlens {

/// Carries values between a page's controls and its part of the ViewState. The page lists each pair once, and that
/// list serves both ways.
class ViewBinding
{
public:
    enum class Way : bool { FromControls, ToControls };

    explicit ViewBinding(Way way)
        : m_way(way)
    {
    }

    bool isToControls() const { return m_way == Way::ToControls; }

    void operator()(QLineEdit* edit, QString& text) const;
    void operator()(QAbstractButton* button, bool& isChecked) const;
    void operator()(MetricBox* box, MetricChoice& metric) const;
    /// For items that come from what is open. A saved one is put in even before it is offered.
    void operator()(QComboBox* box, QString& value) const;

    /// For a list with an item for each value of the enum.
    template <class Choice>
        requires std::is_enum_v<Choice>
    void operator()(QComboBox* box, Choice& choice) const
    {
        if (isToControls())
            box->setCurrentIndex(static_cast<int>(choice));
        else
            choice = static_cast<Choice>(box->currentIndex());
    }

private:
    Way m_way;
};

} // namespace benchlens
