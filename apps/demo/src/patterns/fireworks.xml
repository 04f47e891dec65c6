<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="absolute">125 + $rand * 110</direction>
          <speed>4</speed>
          <bulletRef label="shell"><param>12 + $rank * 28</param></bulletRef>
        </fire>
        <wait>30</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shell">
    <action>
      <changeSpeed><speed>0.2</speed><term>60</term></changeSpeed>
      <wait>60</wait>
      <repeat>
        <times>$1</times>
        <action>
          <fire>
            <direction type="sequence">360 / $1</direction>
            <bullet label="spark">
              <speed>1.6</speed>
              <action><accel><vertical>1.5</vertical><term>120</term></accel></action>
            </bullet>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
