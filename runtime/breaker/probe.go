package breaker

import "context"

// probe handles a call that found the breaker half-open, or due to be.
func (b *Breaker) probe(ctx context.Context, fn func(context.Context) error) (err error) {
	p, round, admitted := b.admit()
	if p.state == Closed {
		return b.Do(ctx, fn) // it closed meanwhile
	}
	if !admitted {
		b.refused.Add(1)
		return ErrOpen
	}
	// Deferred, so that the slot comes back if fn or a hook panics or exits.
	result := ignored
	defer func() { b.settle(p, round, result) }()
	b.notify()
	result, err = b.run(ctx, fn)
	return err
}

func (b *Breaker) admit() (p *phase, round int, admitted bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p = b.phase.Load()
	now := b.now()
	if p.state == Open && now >= p.until {
		p = &phase{state: HalfOpen}
		b.enter(p)
	}
	if p.state != HalfOpen {
		return p, 0, false
	}
	if p.running+p.passed >= b.probes {
		if now-p.lastProbe < b.probeTimeout {
			return p, 0, false
		}
		// The probes may never end. Their results still count if they do.
		p.round++
		p.running = 0
	}
	p.running++
	p.lastProbe = now
	return p, p.round, true
}

func (b *Breaker) settle(p *phase, round int, result outcome) {
	b.mu.Lock()
	defer b.unlockAndNotify()
	if round == p.round {
		p.running--
	}
	current := p == b.phase.Load()
	switch result {
	case succeeded:
		b.successes++
		p.passed++
		if current && p.passed >= b.probes {
			b.enter(&phase{state: Closed})
		}
	case failed:
		b.failures++
		if current {
			b.open()
		}
	}
}
