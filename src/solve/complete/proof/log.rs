//! The steps of a proof: each is carried out here as the checker will, and then written.
//!
//! | step | VeriPB's rule | what it adds |
//! | --- | --- | --- |
//! | [`Log::sum`] | `pol` | Some constraints, each times a positive factor, added up |
//! | [`Log::define`] | `red` | Two constraints that give a new variable its meaning |
//! | [`Log::assume`] | `rup` | A clause that denies some assumptions, since they lead to a contradiction |
//!
//! A constraint *forces* a variable if it cannot hold with the other value. The log keeps a trail of
//! what was assumed and forced. After a contradiction it goes back along the trail, and names to the
//! checker just the constraints that led there, in order, so that the checker has no search to make.
//! A sum is written only when it is first named, and is deleted with the assumption that it served.

use std::io::Write;
use std::ops::Range;

use crate::Result;

/// A cell, or after the cells a variable that the proof has defined.
pub(super) type Variable = usize;

/// A constraint's place in the log. Those of the claim come first, in order.
pub(super) type Place = usize;

/// The sum of the terms, each a coefficient times a variable, is at least the `degree`.
#[derive(Clone, Default)]
pub(super) struct Constraint {
    pub(super) terms: Vec<(i64, Variable)>,
    pub(super) degree: i64,
}

impl Constraint {
    pub(super) fn new(terms: impl IntoIterator<Item = (i64, Variable)>, degree: i64) -> Self {
        Self { terms: terms.into_iter().collect(), degree }
    }

    /// A clause: at least one of the variables has the value that goes with it.
    pub(super) fn any_of(values: &[(Variable, bool)]) -> Self {
        let term = |&(variable, value): &(Variable, bool)| (if value { 1 } else { -1 }, variable);
        let negated = values.iter().filter(|(_, value)| !value).count();
        Self::new(values.iter().map(term), 1 - negated as i64)
    }
}

/// The two halves of an equation: its left side is at least its right, and at most.
#[derive(Clone, Copy)]
pub(super) struct Equation {
    pub(super) at_least: Place,
    pub(super) at_most: Place,
}

/// A constraint, and the factor that it has in a sum.
pub(super) type Addend = (Place, i64);

impl Equation {
    /// The half that serves for a `factor` of either sign.
    pub(super) fn times(self, factor: i64) -> Addend {
        (if factor > 0 { self.at_least } else { self.at_most }, factor.abs())
    }
}

/// A constraint as the log holds it.
struct Held {
    constraint: Constraint,
    /// The checker's number for it, once it is written.
    id: Option<u64>,
    /// What it is the sum of, until then.
    addends: Vec<Addend>,
}

/// Some variables got their values at once.
struct Event {
    /// The constraint that forced them, or `None` for an assumption.
    reason: Option<Place>,
    /// Where they lie in the trail.
    variables: Range<usize>,
}

/// Why a variable has its value.
#[derive(Clone, Copy)]
enum Cause {
    Event(usize),
    /// The constraint with this id says so outright.
    Settled(u64),
}

pub(super) struct Log<'a> {
    out: &'a mut dyn Write,
    last_id: u64,
    cells: usize,
    held: Vec<Held>,
    /// The constraints that are looked at again after each new value. Others are used once.
    watched: Vec<Place>,
    values: Vec<Option<bool>>,
    causes: Vec<Cause>,
    trail: Vec<Variable>,
    events: Vec<Event>,
    /// A constraint that cannot hold with these values.
    conflict: Option<Place>,
    /// For each variable, its coefficient in the sum that is being made; otherwise 0.
    coefficients: Vec<i64>,
}

impl<'a> Log<'a> {
    /// Starts a proof from the constraints of a `claim` on so many `cells`.
    pub(super) fn new(
        cells: usize,
        claim: Vec<Constraint>,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {};", claim.len())?;
        let given = |(id, constraint)| Held { constraint, id: Some(id), addends: Vec::new() };
        let mut log = Self {
            out,
            last_id: claim.len() as u64,
            cells,
            watched: (0..claim.len()).collect(),
            held: (1..).zip(claim).map(given).collect(),
            values: vec![None; cells],
            causes: vec![Cause::Event(0); cells],
            trail: Vec::new(),
            events: Vec::new(),
            conflict: None,
            coefficients: vec![0; cells],
        };
        log.propagate();
        Ok(log)
    }

    /// Ends the proof. The claim has been refuted, with nothing assumed.
    pub(super) fn conclude(mut self) -> Result<()> {
        let (_, id) = self.write_denial()?;
        Ok(writeln!(self.out, "output NONE;\nconclusion UNSAT : {id};\nend pseudo-Boolean proof;")?)
    }

    pub(super) fn value(&self, variable: Variable) -> Option<bool> {
        self.values[variable]
    }

    /// Whether the assumptions have led to a contradiction.
    pub(super) fn is_refuted(&self) -> bool {
        self.conflict.is_some()
    }

    pub(super) fn constraint(&self, place: Place) -> &Constraint {
        &self.held[place].constraint
    }

    /// The steps that are written so far.
    pub(super) fn steps(&self) -> u64 {
        self.last_id
    }

    /// Adds up some constraints. A factor may be 0.
    pub(super) fn sum(&mut self, mut addends: Vec<Addend>) -> Place {
        addends.retain(|&(place, factor)| factor > 0 && !self.constraint(place).terms.is_empty());
        let (mut variables, mut degree) = (Vec::new(), 0);
        for &(place, factor) in &addends {
            let addend = &self.held[place].constraint;
            degree += factor * addend.degree;
            for &(coefficient, variable) in &addend.terms {
                if self.coefficients[variable] == 0 {
                    variables.push(variable);
                }
                self.coefficients[variable] += factor * coefficient;
            }
        }
        let term = |variable| (std::mem::take(&mut self.coefficients[variable]), variable);
        let terms = variables.into_iter().map(term).filter(|&(coefficient, _)| coefficient != 0);
        let constraint = Constraint::new(terms, degree);
        self.held.push(Held { constraint, id: None, addends });
        self.held.len() - 1
    }

    /// Adds up some constraints, and follows what their sum forces.
    pub(super) fn apply_sum(&mut self, addends: Vec<Addend>) {
        let sum = self.sum(addends);
        if self.apply(sum) {
            self.propagate();
        }
    }

    /// Follows what these equations force, now and after each new value.
    pub(super) fn watch(&mut self, equations: impl IntoIterator<Item = Equation>) {
        self.watched.extend(equations.into_iter().flat_map(|it| [it.at_least, it.at_most]));
        self.propagate();
    }

    /// A new variable y that is 1 exactly if the `terms` add up to at least `least`. Their sum has
    /// to lie between 0 and `highest`, by their coefficients alone or by one constraint of the log.
    ///
    /// Two inequalities define y, and are returned as the halves of an [`Equation`]:
    ///
    /// ```text
    /// sum >= least * y                                 if y is 1, the sum reaches `least`
    /// sum <= least - 1 + (highest - least + 1) * y     if y is 0, it does not
    /// ```
    pub(super) fn define(
        &mut self,
        terms: &[(i64, Variable)],
        least: i64,
        highest: i64,
    ) -> Result<(Variable, Equation)> {
        let (new, lowest, highest) = (self.values.len(), (least - 1).min(0), highest.max(least));
        self.values.push(None);
        self.causes.push(Cause::Event(0));
        self.coefficients.push(0);
        let negated = terms.iter().map(|&(coefficient, variable)| (-coefficient, variable));
        let if_zero = Constraint::new(negated.chain([(highest - least + 1, new)]), 1 - least);
        let if_one = Constraint::new(terms.iter().copied().chain([(lowest - least, new)]), lowest);
        let mut state = |constraint: Constraint, witness: u8| {
            write!(self.out, "red ")?;
            for &(coefficient, variable) in &constraint.terms {
                write!(self.out, "{coefficient} {} ", Name(variable, self.cells))?;
            }
            writeln!(self.out, ">= {} : {} {witness};", constraint.degree, Name(new, self.cells))?;
            let id = Some(self.next_id());
            self.held.push(Held { constraint, id, addends: Vec::new() });
            Result::<_>::Ok(self.held.len() - 1)
        };
        let at_most = state(if_zero, 1)?;
        Ok((new, Equation { at_least: state(if_one, 0)?, at_most }))
    }

    /// Gives an open `variable` this `value`, has `refute` reach a contradiction, and takes it all
    /// back. The variable then has the other value, unless the contradiction did not need it.
    pub(super) fn assume(
        &mut self,
        variable: Variable,
        value: bool,
        refute: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (held, watched, variables) = (self.held.len(), self.watched.len(), self.values.len());
        let (trail, events) = (self.trail.len(), self.events.len());
        self.assign(variable, value);
        self.events.push(Event { reason: None, variables: trail..trail + 1 });
        self.propagate();
        if !self.is_refuted() {
            refute(self)?;
        }
        let (clause, id) = self.write_denial()?;

        let written: Vec<_> = self.held.drain(held..).filter_map(|held| held.id).collect();
        if !written.is_empty() {
            self.write_ids("del id", &written)?;
        }
        self.trail.drain(trail..).for_each(|variable| self.values[variable] = None);
        self.events.truncate(events);
        self.watched.truncate(watched);
        self.values.truncate(variables);
        self.causes.truncate(variables);
        self.coefficients.truncate(variables);
        self.conflict = None;

        self.held.push(Held { constraint: clause, id: Some(id), addends: Vec::new() });
        self.apply(held);
        self.propagate();
        Ok(())
    }

    /// With nothing assumed, states each value so far outright, and takes its variable out of the
    /// watched constraints. Later steps then cost no more than the cells that are still free.
    pub(super) fn settle(&mut self) -> Result<()> {
        if self.is_refuted() {
            return Ok(());
        }
        for Event { reason, variables } in std::mem::take(&mut self.events) {
            let reason = reason.expect("nothing is assumed");
            let mut hints = Vec::new();
            for (_, variable) in self.lost(reason) {
                if let Cause::Settled(id) = self.causes[variable] {
                    hints.push(id);
                }
            }
            hints.push(self.id(reason)?);
            for at in variables {
                let variable = self.trail[at];
                let value = self.values[variable] == Some(true);
                self.causes[variable] =
                    Cause::Settled(self.write_clause(&[(variable, value)], &hints)?);
            }
        }
        self.trail.clear();
        for place in std::mem::take(&mut self.watched) {
            if self.restrict(place)? {
                self.watched.push(place);
            }
        }
        Ok(())
    }

    /// Replaces a constraint by one without the settled variables. Returns whether it has others.
    fn restrict(&mut self, place: Place) -> Result<bool> {
        let Constraint { terms, mut degree } = std::mem::take(&mut self.held[place].constraint);
        let (terms, settled): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|&(_, variable)| self.values[variable].is_none());
        if terms.is_empty() {
            return Ok(false);
        }
        if !settled.is_empty() {
            let id = self.id(place)?;
            write!(self.out, "pol {id}")?;
            for (coefficient, variable) in settled {
                let is_one = self.values[variable] == Some(true);
                degree -= coefficient * i64::from(is_one);
                match self.causes[variable] {
                    // The claim has no coefficient but 1 and -1.
                    Cause::Settled(id) if is_one != (coefficient > 0) => {
                        write!(self.out, " {id} +")?
                    }
                    _ => write!(self.out, " {} w", Name(variable, self.cells))?,
                }
            }
            writeln!(self.out, ";")?;
            self.held[place].id = Some(self.next_id());
        }
        self.held[place].constraint = Constraint { terms, degree };
        Ok(true)
    }

    /// Applies the watched constraints until none forces anything more.
    fn propagate(&mut self) {
        let (mut next, mut idle) = (0, 0);
        while idle < self.watched.len() && !self.is_refuted() {
            idle = if self.apply(self.watched[next]) { 1 } else { idle + 1 };
            next = (next + 1) % self.watched.len();
        }
    }

    /// Gives values to the variables that a constraint forces. Returns whether there were any.
    fn apply(&mut self, place: Place) -> bool {
        if self.is_refuted() {
            return false;
        }
        let Constraint { terms, degree } = &self.held[place].constraint;
        // The slack is how far the left side can still pass the degree.
        let (mut slack, mut largest_open) = (-degree, 0);
        for &(coefficient, variable) in terms {
            let value = self.values[variable];
            slack += coefficient * i64::from(value.unwrap_or(coefficient > 0));
            largest_open = largest_open.max(coefficient.abs() * i64::from(value.is_none()));
        }
        if slack < 0 {
            self.conflict = Some(place);
        }
        if slack < 0 || largest_open <= slack {
            return false;
        }
        let start = self.trail.len();
        for at in 0..terms.len() {
            let (coefficient, variable) = self.held[place].constraint.terms[at];
            if self.values[variable].is_none() && coefficient.abs() > slack {
                self.assign(variable, coefficient > 0);
            }
        }
        self.events.push(Event { reason: Some(place), variables: start..self.trail.len() });
        true
    }

    /// Sets a variable, as part of the event that comes next.
    fn assign(&mut self, variable: Variable, value: bool) {
        (self.values[variable], self.causes[variable]) =
            (Some(value), Cause::Event(self.events.len()));
        self.trail.push(variable);
    }

    /// The terms of a constraint whose variable has the value that counts against it.
    fn lost(&self, place: Place) -> impl Iterator<Item = (i64, Variable)> {
        let terms = self.held[place].constraint.terms.iter().copied();
        terms.filter(|&(coefficient, variable)| self.values[variable] == Some(coefficient < 0))
    }

    /// Writes the clause that denies the assumptions which the contradiction needs.
    fn write_denial(&mut self) -> Result<(Constraint, u64)> {
        let conflict = self.conflict.expect("the assumptions have been refuted");
        let (mut denied, mut reasons, mut hints) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_needed = vec![false; self.events.len()];
        // The walk goes back from the contradiction, which stands in the place after the last event.
        is_needed.push(true);
        for index in (0..is_needed.len()).rev() {
            let reason = match self.events.get(index) {
                _ if !is_needed[index] => continue,
                None => conflict,
                Some(Event { reason: Some(reason), .. }) => *reason,
                Some(Event { reason: None, variables }) => {
                    let variable = self.trail[variables.start];
                    denied.push((variable, self.values[variable] == Some(false)));
                    continue;
                }
            };
            reasons.push(reason);
            for (_, variable) in self.lost(reason) {
                match self.causes[variable] {
                    // An event after this one has been passed, so marking it does no harm.
                    Cause::Event(event) => is_needed[event] = true,
                    Cause::Settled(id) => hints.push(id),
                }
            }
        }
        for reason in reasons.into_iter().rev() {
            hints.push(self.id(reason)?);
        }
        Ok((Constraint::any_of(&denied), self.write_clause(&denied, &hints)?))
    }

    /// Writes a clause. With it denied, the `hints` in turn force their way to a contradiction.
    fn write_clause(&mut self, values: &[(Variable, bool)], hints: &[u64]) -> Result<u64> {
        write!(self.out, "rup ")?;
        for &(variable, value) in values {
            write!(self.out, "1 {}{} ", if value { "" } else { "~" }, Name(variable, self.cells))?;
        }
        self.write_ids(">= 1 : ~", hints)?;
        Ok(self.next_id())
    }

    /// The checker's number for a constraint. A sum is written now, if it has not been.
    fn id(&mut self, place: Place) -> Result<u64> {
        if let Some(id) = self.held[place].id {
            return Ok(id);
        }
        let mut addends = Vec::new();
        for (addend, factor) in std::mem::take(&mut self.held[place].addends) {
            addends.push((self.id(addend)?, factor));
        }
        write!(self.out, "pol")?;
        write_sum(self.out, &addends)?;
        writeln!(self.out, ";")?;
        let id = self.next_id();
        self.held[place].id = Some(id);
        Ok(id)
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn write_ids(&mut self, start: &str, ids: &[u64]) -> Result<()> {
        write!(self.out, "{start}")?;
        ids.iter().try_for_each(|id| write!(self.out, " {id}"))?;
        Ok(writeln!(self.out, ";")?)
    }
}

/// Writes a sum of ids with factors, in reverse Polish notation. Each addition costs the checker the
/// length of its result, so the two halves are added up apart.
fn write_sum(out: &mut dyn Write, addends: &[(u64, i64)]) -> std::io::Result<()> {
    match addends {
        [] => unreachable!("an empty sum forces nothing, and so is never written"),
        [(id, 1)] => write!(out, " {id}"),
        [(id, factor)] => write!(out, " {id} {factor} *"),
        _ => {
            let (first, second) = addends.split_at(addends.len() / 2);
            write_sum(out, first)?;
            write_sum(out, second)?;
            write!(out, " +")
        }
    }
}

/// A variable's name, given the number of cells: `x1` is the first cell, and `y1` the first that the
/// proof defines.
struct Name(Variable, usize);

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.checked_sub(self.1) {
            None => write!(f, "x{}", self.0 + 1),
            Some(defined) => write!(f, "y{}", defined + 1),
        }
    }
}
